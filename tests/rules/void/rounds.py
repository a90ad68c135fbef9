def until(fight, name):
    """Pass turns until that creature or crew is next active."""
    for _ in range(30):
        fight.do("next")
        if (fight.report["active"], fight.report["phase"]) == (name, "creatures"):
            return
    raise AssertionError(f"{name} never had a turn")


def next_round(fight):
    start, log = fight.report["round"], ""
    while fight.report["round"] == start:
        log = fight.do("next")
    return log
