"""A visitor whose browser is on another machine: the server works as ever, and nothing draws."""

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.browser import Server


def link_to(server: Server) -> ClientConnection:
    return connect(f"ws{server.url.removeprefix('http')}/_stcore/stream", proxy=None)


class RemoteVisitor:
    """Opens the Estimate page, and then changes the form's first number as a browser would."""

    def __init__(self, link: ClientConnection) -> None:
        self._link, self._request = link, BackMsg(rerun_script=ClientState())
        messages = self._run()
        delta = next(m.delta for m in messages if m.delta.new_element.HasField("number_input"))
        field, state = delta.new_element.number_input, self._request.rerun_script
        state.fragment_id = delta.fragment_id
        state.page_script_hash = max(message.navigation.page_script_hash for message in messages)
        self._size = state.widget_states.widgets.add(id=field.id, double_value=field.value)

    def change(self) -> None:
        self._size.double_value = round(self._size.double_value * 1.02 + 1)
        if not any(m.delta.new_element.HasField("plotly_chart") for m in self._run()):
            raise SystemExit("A remote visitor's change brought no reasons.")

    def _run(self) -> list[ForwardMsg]:
        self._link.send(self._request.SerializeToString())
        messages: list[ForwardMsg] = []
        while not (messages and messages[-1].HasField("script_finished")):
            messages.append(ForwardMsg.FromString(self._link.recv(decode=False)))
        return messages
