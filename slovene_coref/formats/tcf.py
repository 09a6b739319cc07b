"""TCF 0.4, the XML format of coref149."""

from collections.abc import Iterator

from slovene_coref.document import Chain, Document
from slovene_coref.errors import InputError, located
from slovene_coref.formats.files import InputFile
from slovene_coref.formats.mention_budget import MentionBudget

SUFFIXES = (".tcf",)


def read(file: InputFile) -> Iterator[Document]:
    from lxml import etree  # slow to import, and no other format needs it

    try:
        root = etree.fromstring(file.read_bytes(), etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise InputError(f"broken XML: {error.msg}", file.name, error.lineno) from None
    for entity in root.iter(etree.Entity):
        reason = f"the XML entity {entity.text} is not resolved: write out its text"
        raise InputError(reason, file.name, entity.getparent().sourceline)

    tokens = root.findall(".//{*}tokens/{*}token")
    if not tokens:
        raise InputError("this is not TCF: it has no tokens", file.name)
    forms = [(token.text or "").strip() for token in tokens]
    positions = {token.get("ID"): index for index, token in enumerate(tokens)}

    def words_of(element: etree._Element) -> tuple[int, int]:
        ids = element.get("tokenIDs", "").split()
        if not ids or not all(id in positions for id in ids):
            raise InputError(f"tokenIDs {ids} do not name tokens", file.name, element.sourceline)
        return min(positions[id] for id in ids), max(positions[id] for id in ids) + 1

    starts = sorted({0, *(words_of(element)[0] for element in root.iter("{*}sentence"))})
    sentences = [forms[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    with located(file.name):
        document = Document.from_sentences(sentences, root.findtext(".//{*}text"), file.stem)
        budget = MentionBudget(document)
        chains = [
            Chain(tuple(budget(document.mention_of_words(*words_of(r))) for r in references))
            for entity in root.iterfind(".//{*}references/{*}entity")
            if (references := entity.findall("{*}reference"))
        ]
    yield document.with_chains(chains)
