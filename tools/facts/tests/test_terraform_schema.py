import json
import tempfile
import unittest
from pathlib import Path

from inputs import InputError, Provider
from table import Resource, schema_row
from terraform_schema import Block, codes, is_legacy, read

SDK_ID = {"id": {"type": "string", "optional": True, "computed": True}}


def paths(block: Block) -> str:
    return schema_row("t", Resource("-", codes(block)))[2]


def one(attribute: Block) -> str:
    return paths({"attributes": {"a": attribute}})


class Codes(unittest.TestCase):
    def test_who_sets_an_attribute(self) -> None:
        self.assertEqual(one({"type": "string", "computed": True}), "a:r")
        self.assertEqual(one({"type": "string", "computed": True, "optional": True}), "a:c")
        self.assertEqual(one({"type": "string", "optional": True, "sensitive": True}), "a:x")
        self.assertEqual(one({"type": ["list", "string"], "required": True}), "")
        self.assertEqual(one({"type": "string", "required": True}), "a:q")

    def test_objects_that_the_provider_may_fill_in_may_be_written_as_blocks(self) -> None:
        filled = {"computed": True, "optional": True}
        self.assertEqual(one({"type": ["list", ["object", {}]], **filled}), "a:cb")
        self.assertEqual(one({"type": ["list", "string"], **filled}), "a:c")

    def test_a_type_over_its_budget_first_loses_what_is_required(self) -> None:
        resource = Resource("-", {("a",): "q", ("b",): "qx", ("c",): "s"})
        self.assertEqual(schema_row("t", resource, budget=8)[2], "b:x c:s")

    def test_sets_are_found_in_blocks_nested_types_and_object_types(self) -> None:
        inner = {"attributes": {"b": {"type": ["list", ["object", {"c": ["set", "string"]}]]}}}
        block = {"block_types": {"a": {"nesting_mode": "set", "block": inner}}}
        self.assertEqual(paths(block), "a.b.c:s a:s")
        self.assertEqual(one({"nested_type": {"nesting_mode": "set", **inner}}), "a.b.c:s a:s")

    def test_a_list_of_sets_is_not_a_set(self) -> None:
        self.assertEqual(one({"type": ["list", ["set", "string"]]}), "")
        self.assertEqual(one({"type": ["set", ["list", "string"]]}), "a:s")

    def test_maps(self) -> None:
        self.assertEqual(one({"type": "dynamic"}), "a:m")
        self.assertEqual(one({"type": ["map", ["set", "string"]]}), "a.*:s a:m")
        self.assertEqual(one({"type": ["map", ["object", {"b": ["set", "bool"]}]]}), "a.*.b:s")
        nested = {"nesting_mode": "map", "attributes": SDK_ID}
        self.assertEqual(one({"nested_type": nested}), "a.*.id:c")

    def test_only_sets_and_secrets_are_listed_below_a_read_only_path(self) -> None:
        fields = {
            "b": {"type": ["set", "string"], "computed": True, "sensitive": True},
            "c": {"type": ["map", "string"], "computed": True},
        }
        nested = {"nesting_mode": "single", "attributes": fields}
        self.assertEqual(one({"nested_type": nested, "computed": True}), "a.b:sx a:r")


class Legacy(unittest.TestCase):
    def with_block(self, name: str, mode: str, field: Block) -> Block:
        nested = {"nesting_mode": mode, "block": {"attributes": {"create": field}}}
        return {"attributes": SDK_ID, "block_types": {name: nested}}

    def test_the_sdk_adds_an_optional_computed_id(self) -> None:
        self.assertTrue(is_legacy(self.with_block("timeouts", "single", {"type": "string"})))
        self.assertFalse(is_legacy({"attributes": {"id": {"type": "string", "computed": True}}}))
        self.assertFalse(is_legacy({}))

    def test_what_only_the_framework_can_say_overrules_the_id(self) -> None:
        described = {"type": "string", "description": "How long."}
        self.assertFalse(is_legacy(self.with_block("timeouts", "single", described)))
        self.assertFalse(is_legacy(self.with_block("spec", "single", {"type": "string"})))
        self.assertFalse(is_legacy(self.with_block("spec", "list", {"nested_type": {}})))


class Reading(unittest.TestCase):
    def setUp(self) -> None:
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "demo.json"
        schema = {"resource_schemas": {"demo_a": {"block": {"attributes": SDK_ID}}}}
        self.file.write_text(json.dumps({"provider_schemas": {"host/acme/demo": schema}}))

    def test_the_legacy_flag_can_be_withheld(self) -> None:
        self.assertEqual(read(self.file, Provider("acme/demo", "1"))["demo_a"].flags, "legacy")
        withheld = Provider("acme/demo", "1", flag_legacy=False)
        self.assertEqual(read(self.file, withheld)["demo_a"].flags, "-")

    def test_another_providers_schema_is_refused(self) -> None:
        with self.assertRaisesRegex(InputError, "does not hold the schema of acme/other"):
            read(self.file, Provider("acme/other", "1"))
