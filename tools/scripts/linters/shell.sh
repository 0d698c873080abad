# shellcheck shell=bash

sources tools/dev .ci/run '*.sh' | xargs "$(toolset lint)/bin/shellcheck" --external-sources
