import _thread
import signal
import threading

import pytest

from firth.engines.threads import Workers


def test_ctrl_c_does_not_wait_for_the_running_task(request):
    """Like Ctrl-C on Windows, `interrupt_main` is noticed only between two waits."""
    finish = threading.Event()
    # A shell starts a background job with this signal ignored.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, usual))

    def task():
        _thread.interrupt_main()
        finish.wait(60)
        finish.set()

    with pytest.raises(KeyboardInterrupt), Workers(1) as workers:
        workers.call(task)
    assert not finish.is_set()
    finish.set()
