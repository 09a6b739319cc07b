#!/usr/bin/env bash
# Writes a model's predictions to benchmarks/predictions/.
#   publish.sh CONFIG_NAME MODEL given|detected|printed
# "given" covers both corpora. "printed" is the bundled model's protocol: SentiCoref as raw text.
set -euo pipefail
name=$1 model=$2 mode=$3
here=$(dirname "$0")
test_split="$SENTICOREF#test"

resolve() { slovene-coref resolve --model "$model" "$@"; }
save() { slovene-coref convert --to predictions --words-of "$1" -o "$here/predictions/$name.$2.jsonl"; }

if [ "$mode" = printed ]; then
  python "$here/as_printed.py" "$test_split" | resolve | save "$test_split" detected
  python "$here/as_printed.py" "$test_split" --with-mentions | resolve | save "$test_split" given
elif [ "$mode" = detected ]; then
  resolve "$test_split" | save "$test_split" detected
else
  resolve "$test_split" --given-mentions | save "$test_split" given
fi
if [ "$mode" != detected ]; then
  resolve "$COREF149" --given-mentions | save "$COREF149" coref149.given
fi
