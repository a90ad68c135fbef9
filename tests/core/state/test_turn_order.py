from tacship.core.state.turn_order import Order, Slot


def order_of(**initiatives):
    order = Order()
    for who, initiative in initiatives.items():
        order = order.place(Slot(who=who, initiative=initiative))
    return order.new_round().advance()


def rest_of_round(order):
    return "".join(slot.who for slot in order.waiting())


def test_ties_go_by_rank_and_then_by_arrival():
    order = order_of(a=20, b=10, c=10).place(Slot(who="d", initiative=10, rank=-1))
    assert rest_of_round(order) == "dbc"


def test_a_place_that_has_gone_by_waits_for_the_next_round():
    order = order_of(a=20, b=10, c=5).advance().place_before_active("d", 0)
    assert (order.active, rest_of_round(order)) == ("b", "c")
    assert rest_of_round(order.new_round()) == "adbc"


def test_resuming_from_a_delay_is_permanent():
    order = order_of(a=20, b=10, c=5).delay("a").advance().resume("a")
    assert (rest_of_round(order), rest_of_round(order.new_round())) == ("ac", "bac")
