"""A tokenised document as raw text, with the spaces around punctuation put right."""

from slovene_coref import Document
from slovene_coref.formats import jsonl

NO_SPACE_BEFORE = {*".,:;!?)«”…"}
NO_SPACE_AFTER = {*"(»„"}
CASE_ENDINGS = {"a", "u", "om", "em", "ja", "ju", "jem", "je", "jev", "jeva", "jeve", "jevi", "ov"}


def as_printed(document: Document, with_mentions: bool) -> jsonl.JsonObject:
    forms = [word.text for word in document.words]
    text, starts, glue_next, quote_is_open = "", [], True, False
    for form, following in zip(forms, [*forms[1:], ""], strict=True):
        joins = form == "-" and following in CASE_ENDINGS  # NLB-ja
        quote_is_open ^= form == '"'
        closes = form in NO_SPACE_BEFORE or (form == '"' and not quote_is_open)
        text += "" if glue_next or joins or closes else " "
        starts.append(len(text))
        text += form
        glue_next = joins or form in NO_SPACE_AFTER or (form == '"' and quote_is_open)

    record: jsonl.JsonObject = {"id": document.id, "text": text}
    if with_mentions:
        record["mentions"] = [
            {
                "start": starts[m.word_start],
                "end": starts[m.word_end - 1] + len(forms[m.word_end - 1]),
            }
            for m in document.mentions
        ]
    return record
