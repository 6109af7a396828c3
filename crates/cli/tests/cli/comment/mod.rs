//! `tfsift comment`, against a server of the test's own.

mod labels;
mod news;
mod server;
mod trouble;

use std::fs;

use assert_cmd::Command;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use self::server::{Answer, BOT, Mishap, Server, TOKEN};
use crate::common::{Run, plan_of, scenario, tfsift, update};
use crate::project::resize;

const MARKER: &str = "<!-- tfsift:default -->";
const FAILING: &str = "lakeformation-reorder";
const PASSING: &str = "s3-policy-reorder";

/// A workflow's job on pull request 7.
struct Job {
    server: Server,
    folder: TempDir,
}

impl Job {
    fn new() -> Self {
        Self::on(&json!({"pull_request": {"number": 7, "head": {"sha": "0123abc"}}}))
    }

    fn on(event: &Json) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("event.json"), event.to_string()).unwrap();
        Self { server: Server::start(), folder }
    }

    fn with(self, request: &'static str, mishap: Mishap) -> Self {
        self.server.state().mishaps.push((request, mishap));
        self
    }

    /// The one place where the command is made, so that its API is always this job's server.
    fn command(&self) -> Command {
        let rest = if self.server.state().is_enterprise { "/api/v3" } else { "" };
        let mut command = tfsift(self.folder.path());
        command
            .arg("comment")
            .env("GITHUB_API_URL", format!("{}{rest}", self.server.origin))
            .env("GITHUB_EVENT_PATH", "event.json")
            .env("GITHUB_REPOSITORY", "acme/infra")
            .env("GITHUB_TOKEN", TOKEN);
        command
    }

    fn run(&self, name: &str, args: &[&str]) -> Run {
        run(self.command().args(args), name)
    }

    /// Comments on a plan of these changes, made for `commit`.
    fn push(&self, commit: &str, changes: &[Json], args: &[&str]) -> Run {
        let plan = plan_of(changes).to_string();
        Run::of(self.command().args(["--commit", commit]).args(args).write_stdin(plan))
    }
}

fn run(command: &mut Command, name: &str) -> Run {
    let run = Run::of(command.arg(scenario(name).join("plan.json")));
    assert!(!run.stdout.contains(TOKEN) && !run.stderr.contains(TOKEN), "{}", run.stderr);
    run
}

#[track_caller]
fn assert_ends(run: &Run, code: i32, said: &str) {
    assert!(run.code == code && run.stderr.contains(said), "exit {}: {}", run.code, run.stderr);
}

#[test]
fn creates_one_comment_and_then_keeps_it_up_to_date() {
    let job = Job::new();
    let first = job.run(FAILING, &[]);
    assert_ends(&first, 1, "created the comment on acme/infra#7");
    assert!(first.stdout.contains("spurious-replacement"));
    let body = job.server.bodies().concat();
    assert!(body.starts_with(MARKER) && body.contains("spurious-replacement"), "{body}");
    assert!(body.contains("commit 0123abc"), "{body}");

    assert_ends(&job.run(FAILING, &[]), 1, "kept the comment");
    assert_eq!(job.server.count("PATCH"), 0);

    assert_ends(&job.run(PASSING, &[]), 0, "updated the comment");
    let bodies = job.server.bodies();
    assert!(bodies.len() == 1 && !bodies[0].contains("spurious-replacement"), "{bodies:?}");
}

#[test]
fn names_its_commit_and_links_its_run_and_page_under_the_headline() {
    let job = Job::new();
    let mut command = job.command();
    command.env("GITHUB_SERVER_URL", "https://git.example").env("GITHUB_RUN_ID", "99");
    assert_ends(&run(command.args(["--page", "https://git.example/p?a=1"]), PASSING), 0, "created");
    let origin = "<sub>For commit 0123abc · \
                  [workflow run](https://git.example/acme/infra/actions/runs/99) · \
                  [whole report](https://git.example/p?a=1)</sub>";
    assert_eq!(job.server.bodies()[0].lines().nth(3), Some(origin));
    for flag in ["--page=https://git.example/a) b", "--page=report.html", "--commit=main"] {
        assert_ends(&job.run(PASSING, &[flag]), 2, "invalid value");
    }
}

#[test]
fn if_needed_posts_nothing_on_noise_but_leaves_no_stale_comment() {
    let job = Job::new();
    assert_ends(&job.run(PASSING, &["--if-needed"]), 0, "nothing to review");
    assert_eq!(job.server.bodies(), [""; 0]);
    assert_ends(&job.run(FAILING, &["--if-needed"]), 1, "created");
    assert_ends(&job.run(PASSING, &["--if-needed"]), 0, "updated");
    assert!(job.server.bodies()[0].contains('🟢'));
    for name in ["errored", "no-such-scenario"] {
        let run = Job::new().run(name, &["--if-needed"]);
        assert!(run.stderr.contains("created the comment"), "{}", run.stderr);
    }
    assert_ends(&Job::new().push("a", &[resize("cache")], &["--if-needed"]), 0, "created");
}

#[test]
fn an_earlier_plan_that_cannot_be_read_replaces_the_last_verdict() {
    let job = Job::new();
    job.run(PASSING, &[]);
    assert_ends(&job.run(PASSING, &["--since", "lost.json"]), 2, "updated");
    let body = job.server.bodies().concat();
    assert!(body.contains("lost.json") && !body.contains('🟢'), "{body}");
}

#[test]
fn each_key_has_a_comment_of_its_own() {
    let job = Job::new();
    for key in ["prod", "prod-eu", "prod -->", "prod"] {
        assert_ends(&job.run(PASSING, &["--key", key]), 0, "the comment");
    }
    assert_eq!(job.server.bodies().len(), 3);
}

#[test]
fn finds_its_comment_on_a_later_page_of_an_enterprise_server() {
    let job = Job::new();
    job.server.state().is_enterprise = true;
    job.server.state().login = "deployer[bot]";
    for number in 0..250 {
        job.server.state().post(None, &format!("remark {number}"));
    }
    job.server.state().post(Some("deployer[bot]"), MARKER);
    assert_ends(&job.run(PASSING, &[]), 0, "updated");
    assert_eq!(job.server.count("GET /api/v3/repositories/42/"), 2);
    assert_eq!(job.server.bodies().len(), 251);
}

#[test]
fn leaves_alone_every_comment_that_only_looks_like_its_own() {
    for login in [BOT, "deployer[bot]", "deployer"] {
        let job = Job::new();
        job.server.state().login = login;
        for other in [BOT, "deployer[bot]", "deployer"].into_iter().filter(|other| *other != login)
        {
            job.server.state().post(Some(other), MARKER);
        }
        job.server.state().post(None, MARKER);
        job.server.state().post(Some(login), &format!("Another tool quotes\n{MARKER}"));
        let others = job.server.bodies();
        assert_ends(&job.run(PASSING, &[]), 0, "created");
        assert_ends(&job.run(FAILING, &[]), 1, "updated");
        assert_eq!(job.server.bodies().split_last().unwrap().1, others, "{login}");
    }
}

#[test]
fn where_the_api_names_no_author_it_is_the_workflow_or_the_one_given() {
    let job = Job::new().with("POST /graphql", Mishap::Answer(Answer::refusal(404, "Not Found")));
    job.server.state().post(Some("deployer[bot]"), MARKER);
    job.server.state().post(Some(BOT), MARKER);
    assert_ends(&job.run(PASSING, &[]), 0, "--author");
    assert_eq!(job.server.bodies()[0], MARKER);
    assert_ends(&job.run(PASSING, &["--author", "deployer[bot]"]), 0, "updated");
    assert_eq!(job.server.bodies()[0], job.server.bodies()[1]);
}

#[test]
fn removes_the_copies_that_a_race_left() {
    let job = Job::new();
    let oldest = job.server.state().post(Some(BOT), MARKER);
    job.server.state().post(Some(BOT), MARKER);
    assert_ends(&job.run(PASSING, &[]), 0, "updated");
    let ids: Vec<_> =
        job.server.state().comments.iter().map(|comment| comment["id"].clone()).collect();
    assert_eq!(ids, [oldest["id"].clone()]);
}

#[test]
fn the_report_on_a_huge_plan_fits_with_its_marker() {
    let job = Job::new();
    let change = |n: usize| {
        let value = |side: &str| json!({ "input": format!("{side} {n}") });
        update(&format!("terraform_data.item_{n}"), &value("old"), &value("new"))
    };
    let plan = plan_of(&(0..4000).map(change).collect::<Vec<_>>());
    let key = "é".repeat(200);
    let run = Run::of(job.command().args(["--key", &key]).write_stdin(plan.to_string()));
    assert_ends(&run, 0, "created");
    assert!(job.server.bodies()[0].len() > 50_000);
}

#[test]
fn a_plan_that_cannot_be_read_replaces_the_last_verdict() {
    let job = Job::new();
    job.run(PASSING, &[]);
    assert_ends(&job.run("no-such-scenario", &[]), 2, "updated");
    assert!(job.server.bodies()[0].contains("no-such-scenario"), "{:?}", job.server.bodies());
}

#[test]
fn a_read_only_token_warns_and_leaves_the_verdict() {
    let job = Job::new();
    job.server.state().is_read_only = true;
    assert_ends(&job.run(PASSING, &[]), 0, "warning: no comment on acme/infra#7");
    assert_ends(&job.run(FAILING, &[]), 1, "pull-requests: write");
    assert_eq!(job.server.count("POST"), 2);
}

#[test]
fn no_token_is_an_error_unless_secrets_are_withheld() {
    let without_token = |job: Job| run(job.command().env("GITHUB_TOKEN", ""), PASSING);
    let from = |head: &str| {
        let side = |name| json!({"repo": {"full_name": name}});
        json!({"pull_request": {"number": 7, "head": side(head), "base": side("acme/infra")}})
    };
    assert_ends(&without_token(Job::on(&from("acme/infra"))), 2, "set GITHUB_TOKEN");
    assert_ends(&without_token(Job::on(&from("fork/infra"))), 0, "warning: no comment");
}

#[test]
fn takes_the_pull_request_from_the_event_or_the_flag() {
    for event in [json!({"issue": {"number": 7, "pull_request": {}}}), json!({"number": 7})] {
        assert_ends(&Job::on(&event).run(PASSING, &[]), 0, "created");
    }
    let issue = Job::on(&json!({"issue": {"number": 7}}));
    assert_ends(&issue.run(PASSING, &[]), 0, "this event has no pull request");
    let push = Job::on(&json!({"ref": "refs/heads/main"}));
    assert_ends(&push.run(FAILING, &[]), 1, "this event has no pull request");
    assert_ends(&run(push.command().env_remove("GITHUB_EVENT_PATH"), PASSING), 2, "--pull-request");
    assert_eq!(push.server.count(""), 0);
    assert_ends(&push.run(PASSING, &["--pull-request", "7"]), 0, "created");
    assert_ends(&push.run(PASSING, &["--pull-request", "8"]), 2, "404");

    let mut by_hand = push.command();
    by_hand.env_remove("GITHUB_REPOSITORY").env_remove("GITHUB_EVENT_PATH");
    by_hand.args(["--repository", "acme/infra", "--pull-request", "7"]);
    assert_eq!(run(&mut by_hand, PASSING).code, 0);
}
