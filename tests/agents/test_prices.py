import pytest

from evaluation import locations
from evaluation.agents.prices import cost_of, total_cost
from evaluation.agents.records import Cost, ModelUsage, Tokens, Turn, Usage
from evaluation.agents.usage import RunningTotal, from_requests, total_tokens
from evaluation.errors import InputError

# Listed at $3 for a million tokens in, $3.75 written ($6 for an hour), $0.30 read and $15 out.
# Above 200,000 tokens in one request, input costs $6.
SONNET = "claude-sonnet-4-5"


def request(model=SONNET, **counts):
    return ModelUsage(model=model, tokens=Tokens(**counts))


def test_each_of_the_four_counts_has_its_own_rate():
    cost = cost_of(from_requests([request(input=1000, cache_write=2000, cache_read=10_000, output=100)]))

    assert (cost.usd, cost.source) == (pytest.approx(0.003 + 0.0075 + 0.003 + 0.0015), "genai-prices")


def test_a_cache_that_is_kept_for_an_hour_costs_more():
    entry = ModelUsage(model=SONNET, tokens=Tokens(cache_write=3000), hour_cache_write=1000)

    assert cost_of(from_requests([entry])).usd == pytest.approx(0.006 + 0.0075)


def test_long_context_rates_apply_to_one_long_request_and_never_to_a_sum():
    assert cost_of(from_requests([request(input=300_000)])).usd == pytest.approx(1.8)
    assert cost_of(from_requests([request(input=150_000)] * 2)).usd == pytest.approx(0.9)
    assert cost_of(Usage(models=(request(input=300_000),))).usd == pytest.approx(0.9)


def test_totals_are_priced_where_requests_are_missing():
    usage = Usage(models=(request(input=3000),), requests=(request(input=1000),))

    assert cost_of(usage).usd == pytest.approx(0.009)


@pytest.mark.parametrize("model", ["unlisted", "nobody/unlisted", "", "/"])
def test_one_model_without_a_price_makes_the_cost_unknown(model):
    assert cost_of(from_requests([request(input=5), request(model, input=5)])) is None


def test_own_prices_come_before_the_clis_which_come_before_the_list():
    usage = from_requests([request(f"anthropic/{SONNET}", input=500_000, cache_read=500_000)], 7.0)
    assert cost_of(usage) == Cost(usd=7, source="cli")

    (locations.home() / "prices.yaml").write_text(f"{SONNET}:\n  input: 1\n  output: 2\n")
    assert cost_of(usage) == Cost(usd=1, source="prices.yaml")


def test_a_mistake_in_own_prices_names_its_line():
    (locations.home() / "prices.yaml").write_text("a:\n  input: 1\n  output: -2\n")

    with pytest.raises(InputError, match=r"prices\.yaml, line 3"):
        cost_of(Usage())


def test_one_unknown_turn_makes_a_total_unknown():
    known = Turn(prompt="", usage=from_requests([request(input=5)]), cost=Cost(usd=0.25, source="cli"))

    assert (total_cost([known, known]), total_tokens([known, known])) == (0.5, Tokens(input=10))
    assert (total_cost([known, Turn(prompt="")]), total_tokens([known, Turn(prompt="")])) == (None, None)


def test_a_running_total_that_falls_is_unknown():
    total = RunningTotal()

    assert total.advance({"a": Tokens(input=5)}) == (request("a", input=5),)
    assert total.advance({"a": Tokens(input=5), "b": Tokens(output=2)}) == (request("b", output=2),)
    assert total.advance({"a": Tokens(input=1)}) is None
