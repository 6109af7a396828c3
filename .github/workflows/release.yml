# A tag vX.Y.Z becomes a release; docs/install.md lists what must be set up first.
# action/find.sh, packaging/formula and cargo-binstall depend on the names of its files.
# tools/checks/release runs the steps that publish nothing, and finds them by their names.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions: {}

concurrency: release

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: stable

jobs:
  build:
    strategy:
      matrix:
        # Each on its own kind of machine, so that the binary is run before it is shipped.
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
          - { os: windows-11-arm, target: aarch64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    permissions:
      contents: read
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/tfsift${{ contains(matrix.target, 'windows') && '.exe' || '' }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Check that the manifests describe this release
        run: |
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep -Fx "repository = \"$GITHUB_SERVER_URL/$GITHUB_REPOSITORY\"" Cargo.toml
          grep -F "\"tfsift==${GITHUB_REF_NAME#v}\"" pyproject.toml
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes musl-tools
          echo TARGET_CC=musl-gcc >>"$GITHUB_ENV"
          echo HOST_CC=gcc >>"$GITHUB_ENV"
      - uses: PyO3/maturin-action@e83996d129638aa358a18fbd1dfb82f0b0fb5d3b # v1.51.0
        with:
          maturin-version: v1.17.3
          working-directory: packaging
          target: ${{ matrix.target }}
          container: "off"
          # A Linux binary is static, so one wheel serves both C libraries.
          args: >-
            --release --out ../dist
            ${{ runner.os == 'Linux' && '--compatibility manylinux_2_17 musllinux_1_1' || '' }}
      - name: Install the wheel and lint a plan
        run: |
          python -m venv venv
          PATH=$PWD/venv/bin:$PWD/venv/Scripts:$PATH
          python -m pip install --no-index --find-links dist "tfsift==${GITHUB_REF_NAME#v}"
          tfsift --fail-on never testdata/scenarios/lakeformation-reorder/plan.json |
            grep spurious-replacement
      - name: Pack the archive
        run: packaging/archive "$BINARY" "$TARGET" dist
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  github:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      id-token: write
      attestations: write
    env:
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: dist
          merge-multiple: true
      - name: Write the checksums and the formula
        working-directory: dist
        run: |
          sha256sum -- *.tar.gz *.whl >SHA256SUMS
          echo "$GITHUB_SHA" >COMMIT
          ../packaging/formula "$GITHUB_SERVER_URL/$GH_REPO" "${GITHUB_REF_NAME#v}" SHA256SUMS >tfsift.rb
      - uses: actions/attest@1e69f48acb82d1966a394da916b4c1698aa569d6 # v4.2.2
        with:
          subject-checksums: dist/SHA256SUMS
      - name: Publish the release, then move the major tag to it
        run: |
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes -- dist/*
          major=${GITHUB_REF_NAME%%.*}
          gh api --method PATCH "repos/$GH_REPO/git/refs/tags/$major" -f "sha=$GITHUB_SHA" -F force=true ||
            gh api "repos/$GH_REPO/git/refs" -f "ref=refs/tags/$major" -f "sha=$GITHUB_SHA"
        env:
          GH_TOKEN: ${{ github.token }}

  pypi:
    needs: github
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          merge-multiple: true
      - run: pipx run uv==0.14.0 publish --trusted-publishing always ./*.whl

  crates:
    needs: github
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    environment: release
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal
      - id: auth
        uses: rust-lang/crates-io-auth-action@c6f97d42243bad5fab37ca0427f495c86d5b1a18 # v1.0.5
      - run: cargo publish --workspace --locked
        env:
          CARGO_REGISTRY_TOKEN: ${{ steps.auth.outputs.token }}

  image:
    needs: github
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      packages: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: "*-linux-musl"
          path: dist
          merge-multiple: true
      - name: Unpack the binaries for the image
        run: |
          mkdir dist/amd64 dist/arm64
          tar -xzf dist/*-x86_64-*.tar.gz --strip-components 1 -C dist/amd64
          tar -xzf dist/*-aarch64-*.tar.gz --strip-components 1 -C dist/arm64
      - name: Build the image and lint a plan
        run: |
          docker build --file packaging/Dockerfile --tag tfsift dist
          docker run --interactive tfsift tfsift --fail-on never \
            <testdata/scenarios/lakeformation-reorder/plan.json | grep spurious-replacement
      - id: push
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx create --use
          docker buildx build --file packaging/Dockerfile --platform linux/amd64,linux/arm64 \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --tag "$image:${GITHUB_REF_NAME#v}" --tag "$image:latest" \
            --metadata-file image.json --push dist
          echo "name=$image" >>"$GITHUB_OUTPUT"
          jq -r '"digest=" + ."containerimage.digest"' image.json >>"$GITHUB_OUTPUT"
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/attest@1e69f48acb82d1966a394da916b4c1698aa569d6 # v4.2.2
        with:
          subject-name: ${{ steps.push.outputs.name }}
          subject-digest: ${{ steps.push.outputs.digest }}
