import pytest

from evaluation.errors import InputError
from evaluation.judging.judges import find_judge, judges_file

TWO = """\
- name: local
  provider: OpenAI
  model: 3.10
  base_url: http://127.0.0.1:8080/v1
- {name: hosted, provider: anthropic, model: claude-haiku-4-5}
"""


def test_the_first_judge_is_the_default():
    assert find_judge() is None
    judges_file().write_text(TWO)
    assert (find_judge().provider, find_judge().model) == ("openai", "3.10")
    assert find_judge("hosted").model == "claude-haiku-4-5"
    with pytest.raises(InputError, match="Choose from: local, hosted"):
        find_judge("other")


def test_a_missing_key_is_named():
    judges_file().write_text(TWO)
    with pytest.raises(InputError, match="ANTHROPIC_API_KEY"):
        find_judge("hosted").api_key()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hosted", "local", "line 5, [2].name: 'local' names two judges"),
        ("OpenAI", "ollama", "line 2, [1].provider: must be 'anthropic' or 'openai'"),
        ("http://", "", "line 4, [1].base_url: must be an address"),
        ("http://", "http://me:sk-secret@", "may not hold a password"),
        ("  model:", "  api_key: sk-secret\n  model:", "the nearest known one is 'api_key_env'"),
        ("  model:", "  api_key_env: sk-secret\n  model:", "not the key itself"),
    ],
)
def test_a_mistake_is_named_without_showing_a_key(old, new, message):
    judges_file().write_text(TWO.replace(old, new))
    with pytest.raises(InputError) as caught:
        find_judge()
    assert message in str(caught.value) and "sk-secret" not in str(caught.value)
