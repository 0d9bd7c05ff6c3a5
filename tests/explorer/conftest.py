from contextlib import ExitStack
from threading import Thread

import pytest

from firth.explorer.server import listen, make_server
from firth.explorer.views import Views


@pytest.fixture(scope="module")
def serve():
    """Starts an explorer on a free port, and gives its address."""
    with ExitStack() as stack:

        def start(held, name="model", text=None, **grouping):
            views = Views(held, name, text, grouping=grouping)
            listener, server = stack.enter_context(listen(0)), make_server(views)
            thread = Thread(target=server.run, args=[[listener]])
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return f"http://127.0.0.1:{listener.getsockname()[1]}"

        yield start


@pytest.fixture(scope="module")
def site(serve, model):
    return serve(model)


@pytest.fixture
def save(download):
    def save(where, kind):
        name, data = download(where.get_by_role("button", name=f"{kind}:"))
        assert name.endswith(kind.lower())
        return data

    return save
