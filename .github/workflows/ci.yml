# Tests on Linux, Windows and macOS. A tag such as v0.1.1 also makes a release with the programs for each.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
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

  build:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # The older Ubuntu's glibc lets the program run on more systems.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, name: linux }
          # With the C runtime linked in, it needs no installer.
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: windows, flags: -C target-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin, name: mac }
          - { os: macos-latest, target: x86_64-apple-darwin, name: mac-intel }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
      FOLDER: hexorb-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - run: cargo build --release --locked --target "$TARGET"
      - name: Pack the programs with the manual
        run: |
          mkdir -p "$FOLDER/assets" packed
          cp -r README.md LICENSE-* docs "$FOLDER"
          cp -r assets/maps "$FOLDER/assets"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/"hexorb{,-window}.exe "$FOLDER"
            7z a "packed/$FOLDER.zip" "$FOLDER"
          else
            cp "target/$TARGET/release/hexorb" "$FOLDER"
            tar czf "packed/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: packed/*

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Attach them to the tag's release, which may have been made by hand
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" hexorb-* --clobber
