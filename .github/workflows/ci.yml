# Tests and renders a picture on Linux, Windows and macOS. A run started by hand also packs the programs for each,
# and a tag such as v0.2.0 attaches them to a release.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, backend: vulkan }
          - { os: windows-latest, backend: dx12 }
          - { os: macos-latest, backend: metal }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --component clippy,rustfmt
      - name: Check everything, with the GPU and window tests
        if: runner.os == 'Linux'
        run: scripts/test
      - name: Run the lints
        if: runner.os != 'Linux'
        run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - name: Run the tests that need no GPU or display
        if: runner.os != 'Linux'
        run: cargo test --locked
      - name: Render the globe, the ground and the solid
        shell: bash
        env:
          # Naming the back end keeps another from standing in for it.
          WGPU_BACKEND: ${{ matrix.backend }}
          HEXORB_LOG: hexorb=info
        run: |
          mkdir pictures
          target/debug/hexorb render pictures/globe.png
          target/debug/hexorb render pictures/ground.png --heightmap earth --at 60.6,5.6 --altitude-km 3 --tilt 78
          target/debug/hexorb render pictures/solid.png --cells 1002
      - uses: actions/upload-artifact@v7
        with:
          name: pictures-${{ matrix.backend }}
          path: pictures

  build:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: test
    strategy:
      matrix:
        include:
          # The older glibc in the container lets the program run on more systems.
          - { os: ubuntu-latest, container: "ubuntu:22.04", target: x86_64-unknown-linux-gnu, name: linux }
          # With the C runtime linked in, it needs no installer.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: windows, flags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin, name: mac }
          - { os: macos-latest, target: x86_64-apple-darwin, name: mac-intel }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - name: Install a C compiler and rustup in the container
        if: matrix.container
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates curl gcc libc6-dev
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - run: scripts/pack ${{ matrix.name }} "target/$TARGET/release" packed
      - uses: actions/upload-artifact@v7
        with:
          name: programs-${{ matrix.name }}
          path: packed/*

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: programs-*
          merge-multiple: true
      - name: Attach them to the tag's release, which may have been made by hand
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" hexorb-* --clobber
