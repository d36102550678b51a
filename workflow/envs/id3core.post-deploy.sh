#!/usr/bin/env bash
# Link to the id3core that runs the workflow, so that jobs have the code whose digest it tracks.
set -euo pipefail
packages=$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
ln -s "$ID3CORE_PACKAGE" "$packages/id3core"
