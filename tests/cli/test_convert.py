import json

from slovene_coref.cli.main import main

STORIES = "fixtures/stories.jsonl"


def test_the_command_converts_a_pipe_and_reports_the_losses(run_module, fixtures):
    conllu = (fixtures / "formats" / "sample.conllu").read_text()
    result = run_module("slovene_coref.cli", "convert", "--to", "conll2012", input=conllu)
    assert result.stdout.startswith("#begin document (obisk); part 000\n")
    assert "1 zero mentions (left out)" in result.stderr


def test_a_corpus_goes_to_inception_as_a_folder_and_comes_back(tmp_path, capsys):
    assert main(["convert", STORIES, "--to", "webanno", "-o", str(tmp_path / "a.tsv")]) == 1
    assert "-o FOLDER/" in capsys.readouterr().err
    assert main(["convert", STORIES, "--to", "webanno", "-o", f"{tmp_path}/out/"]) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert main(["score", STORIES, str(tmp_path / "out"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["conll"] == 1


def test_an_id_cannot_lead_out_of_the_folder(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"id": "../../x", "text": "Ana"}\n')
    assert (
        main(["convert", str(tmp_path / "in.jsonl"), "--to", "html", "-o", f"{tmp_path}/a/"]) == 0
    )
    assert [path.name for path in (tmp_path / "a").iterdir()] == ["_._.._x.html"]


def test_a_response_is_put_on_the_words_of_a_key(tmp_path, capsys):
    key, response, predictions = (tmp_path / f"{name}.jsonl" for name in "krp")
    key.write_text('{"id": "a", "sentences": [["V", "NLB-ju", "dr", ".", "Kos"]]}\n')
    clusters = [[{"start": 2, "end": 5}], [{"start": 9, "end": 16}]]
    response.write_text(json.dumps({"id": "a", "text": "V NLB-ju dr. Kos", "clusters": clusters}))
    on_key = ["--words-of", str(key)]
    assert (
        main(["convert", str(response), "--to", "predictions", *on_key, "-o", str(predictions)])
        == 0
    )
    assert predictions.read_text() == '{"id":"a","clusters":[[[1,1.5]],[[2,5]]]}\n'

    assert main(["convert", str(predictions), "--to", "terminal"]) == 1
    assert "--words-of KEY" in capsys.readouterr().err
    assert main(["convert", str(predictions), "--to", "terminal", *on_key]) == 0
    assert "V [NLB]₁-ju [dr . Kos]₂" in capsys.readouterr().out
