import pytest

import fuzzing


@pytest.mark.parametrize("target", fuzzing.TARGETS)
def test_damage_ends_in_a_result_or_a_message(tmp_path, target):
    assert any([fuzzing.attempt(target, tmp_path, seed) for seed in range(300)])  # noqa: C419
