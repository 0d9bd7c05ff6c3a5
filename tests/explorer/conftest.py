from contextlib import ExitStack
from threading import Thread

import pytest

from firth.explorer.server import listen, make_server
from firth.explorer.views import Views


@pytest.fixture(scope="module")
def serve():
    """Starts an explorer on a free port, and gives its address."""
    with ExitStack() as stack:

        def start(held, name="model", text=None):
            listener, server = stack.enter_context(listen(0)), make_server(Views(held, name, text))
            thread = Thread(target=server.run, args=[[listener]])
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return f"http://127.0.0.1:{listener.getsockname()[1]}"

        yield start


@pytest.fixture(scope="module")
def site(serve, model):
    return serve(model)
