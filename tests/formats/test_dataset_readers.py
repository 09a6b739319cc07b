import pytest


@pytest.mark.parametrize(
    ("name", "path", "first_mentions"),
    [
        ("corefud", "sample.conllu", ["Mlada Ana"]),
        ("conll2012", "sample.conll", ["The miller", "Nobody"]),
        ("webanno", "inception.tsv", ["Žiga"]),
        ("rucor", "rucor", ["Рыжий кот"]),
        ("rucoco", "rucoco.json", ["Маша"]),
    ],
)
def test_each_format_has_a_registered_reader(plugin, samples, name, path, first_mentions):
    from allennlp.data import DatasetReader

    instances = DatasetReader.by_name(name)().read(str(samples / path))
    documents = [instance["tokens"].metadata.document for instance in instances]
    assert [document.mentions[0].text for document in documents] == first_mentions


def test_side_tags_are_touched_only_when_reading(plugin):
    from allennlp.data import DatasetReader

    reader = DatasetReader.by_name("senticoref")
    reader(tags="nowhere")
    (document,) = reader(tags="fixtures/senticoref_tags").read_documents(
        "fixtures/senticoref/1.tsv"
    )
    assert all(word.tags.lemma and word.tags.xpos for word in document.words)
