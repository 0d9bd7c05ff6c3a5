import pytest

import firth
import fuzzing


@pytest.mark.parametrize("target", fuzzing.TARGETS)
def test_damage_ends_in_a_result_or_a_message(tmp_path, target):
    assert any([fuzzing.attempt(target, tmp_path, seed) for seed in range(300)])  # noqa: C419


@pytest.mark.parametrize("text", [",,,\n", ",,,\n,,,"])
def test_a_set_of_separators_alone(model, tmp_path, text):
    (tmp_path / "set").write_text(text)
    with pytest.raises(firth.InputError):
        firth.evaluate(model, tmp_path / "set")
