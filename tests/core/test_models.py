from tacship.core.state.effects import Effect


def test_our_quick_copy_is_all_that_pydantics_would_be():
    effect = Effect(name="frightened", value=2)
    ours, theirs = effect.but(secret=True), effect.model_copy(update={"secret": True})
    assert ours.__getstate__() == theirs.__getstate__()
    assert not effect.secret
