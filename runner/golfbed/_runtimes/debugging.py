"""Runs one request under the Python debugger, with the user's terminal relayed to it."""

import codecs
from binascii import b2a_base64
from collections.abc import Sequence
from threading import Thread

from msgspec.structs import replace

from golfbed._model.run import Request, Run
from golfbed._runtimes.lane import Launch, Work, order_for, parse_reply, settings_line
from golfbed._runtimes.runner import Allowance, Plan, Replies, Reply, Terminal, Traits
from golfbed._sandbox.pool import Pool
from golfbed._sandbox.warden import Warden


class DebugRunner:
    """The solution stays confined: it has pipes, and never the terminal itself."""

    def __init__(
        self, pool: Pool, allowance: Allowance, traits: Traits, launch: Launch, terminal: Terminal
    ) -> None:
        self.traits = traits
        self._pool, self._allowance, self._launch, self._terminal = pool, allowance, launch, terminal

    def runs(
        self, requests: Sequence[Request], plan: Plan, seed: int, *, fresh: bool, seconds: float | None = None
    ) -> Replies:
        for number, request in enumerate(requests):
            warden = self._pool.take(self._launch.setup)
            try:
                run = self._relay(warden, Work(self._pool, self._allowance, [request], seed))
            finally:
                self._pool.give_back(warden, reuse=False)
            yield Reply(number, run, seed, fresh=True)

    def _relay(self, warden: Warden, work: Work) -> Run:
        launch, (request,) = self._launch, work.requests
        order = order_for(work, replace(launch, encode=None), [0])
        stdin = (
            f"{settings_line(work)}\n{launch.encode(request)}\n".encode() if launch.encode else request.stdin
        )
        order.update({"harness": True, "relay": True, "jobs": [(b"", *order["jobs"][0][1:])]})
        warden.start(launch.files, order)
        warden.feed((b2a_base64(stdin), 0, False))
        Thread(target=self._forward_commands, args=(warden,), daemon=True).start()
        decode = codecs.getincrementaldecoder("utf-8")("backslashreplace").decode
        while (message := warden.receive(None))[0] != "ending":
            if message[0] == "stderr" or not launch.encode:  # A harness's stdout is its replies.
                self._terminal.show(decode(warden.with_name(message[1], self._allowance.name)))
        del message[1]["charged"]
        ending = Run(**message[1])
        replies = [parse_reply(line) for line in ending.stdout.splitlines()] if launch.encode else []
        if not launch.encode or ending.exceeded:
            # The user has seen its stderr, with the debugger's words. The last line tells of a crash.
            return replace(
                ending, stderr=ending.stderr.strip().rpartition(b"\n")[2] if ending.exit_status else b""
            )
        if replies and replies[0].exit_status:
            return replace(replies[0], misuse="loading")
        return (
            replace(replies[1], stderr=warden.with_name(replies[1].stderr, self._allowance.name))
            if replies[1:]
            else Run(exit_status=1, misuse="vanished")
        )

    def _forward_commands(self, warden: Warden) -> None:
        while command := self._terminal.read_line():
            warden.feed((command, 0, False))
        warden.feed((b"quit\n" * 2, 0, False))  # Closing its stdin would start the clock.
