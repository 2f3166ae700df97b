import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from vqviz.ui import memory
from vqviz.ui.memory import Memory, budget_of


class Machine:
    """A server of 1,000 kB, whose resident memory is exactly the arrays that are still alive."""

    def __init__(self):
        self.arrays, self.made = [], []
        self.memory = Memory(1_000_000, self.resident)

    def resident(self):
        return sum(array.nbytes for ref in self.arrays if (array := ref()) is not None)

    def make(self, key, kilobytes):
        self.made.append(key)
        array = np.zeros(1000 * kilobytes, np.uint8)
        self.arrays.append(weakref.ref(array))
        return array

    def get(self, key, kilobytes, visitor="ann", waiting=lambda: None):
        def compute():
            with self.memory.room_for(1000 * kilobytes, waiting):
                return self.make(key, kilobytes)

        return self.memory.shared(key, compute, visitor, waiting)


@pytest.fixture
def machine(monkeypatch):
    monkeypatch.setattr(memory, "give_back", lambda: None)
    monkeypatch.setattr(memory, "WAIT_ALONE", 0)
    return Machine()


def test_any_order_of_requests_stays_within_the_budget(machine):
    rng = np.random.RandomState(0)
    sizes = rng.randint(1, 800, 20)
    for key in rng.randint(20, size=200):
        assert machine.get(key, sizes[key]).nbytes == 1000 * sizes[key]
        assert machine.resident() <= 900_000


def test_one_large_result_is_shared_and_makes_way_before_many_small_ones(machine):
    for key, size in [("small", 10), ("large", 800), ("large", 800), ("next", 500), ("small", 10)]:
        machine.get(key, size)
    assert machine.made == ["small", "large", "next"]


def test_a_dropped_result_that_a_page_still_holds_is_not_made_again(machine):
    held = machine.get("held", 600)
    with pytest.raises(ValueError, match="no room"):
        machine.get("other", 600)
    assert machine.get("held", 600, "bob") is held
    assert machine.made == ["held"]


def test_work_that_does_not_fit_yet_waits_its_turn(machine):
    waited = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        with machine.memory.room_for(600_000, lambda: None):
            second = pool.submit(machine.get, "second", 600, waiting=waited.set)
            assert waited.wait(30)
            machine.get("small", 10)
            assert machine.made == ["small"]
        assert second.result(30).nbytes == 600_000
    assert not machine.memory.promised


def test_a_waiting_visitor_takes_over_work_that_is_given_up(machine):
    waited = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        others = []

        def give_up():
            others.append(pool.submit(machine.get, "run", 10, "bob", waited.set))
            assert waited.wait(30) and not machine.made
            raise InterruptedError

        with pytest.raises(InterruptedError):
            machine.memory.shared("run", give_up, "ann", lambda: None)
        assert others[0].result(30).nbytes == 10_000


def test_two_jobs_that_each_need_more_do_not_wait_for_each_other(machine):
    both_in = threading.Barrier(2)

    def job(_):
        with machine.memory.room_for(400_000, lambda: None):
            both_in.wait(30)
            with machine.memory.room_for(300_000, lambda: None):
                return True

    with ThreadPoolExecutor(2) as pool:
        assert all(pool.map(job, range(2), timeout=30))


def test_work_that_outgrows_the_budget_drops_results_and_then_stops(machine):
    machine.get("old", 500)
    grown = [machine.make("grown", 600)]
    machine.memory.check()
    assert machine.resident() == 600_000
    grown.append(machine.make("grown", 600))
    with pytest.raises(ValueError, match="no room"):
        machine.memory.check()


def test_results_go_once_all_their_visitors_have_left(machine):
    machine.get("hers", 100, "ann")
    machine.get("both", 200, "ann")
    machine.get("both", 200, "bob")
    machine.memory.tidy([])
    assert machine.resident() == 300_000  # they may only be reloading
    for key in ("hers", "both"):
        machine.memory.results[key].used -= memory.RECENT + 1
    machine.memory.tidy(["bob"])
    assert machine.resident() == 200_000
    machine.memory.tidy([])
    assert machine.resident() == 0


@pytest.mark.parametrize("text", ["lots", "0", "-2", "nan", "inf", ""])
def test_a_budget_is_a_sensible_number(text):
    assert budget_of("1.5") == 1536 * 2**20
    with pytest.raises(ValueError, match="gigabytes"):
        budget_of(text)
