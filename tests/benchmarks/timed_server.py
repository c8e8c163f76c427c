"""A loopback server that streams chat completions on a schedule, and knows when each first token really left."""

from __future__ import annotations

import heapq
import json
import os
import re
import select
import socket
import struct
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection

FIRST_TOKEN_S = 0.1
GAP_S = 0.02
CHUNKS = 50

# Linux stamps each packet as it arrives, so this server's own lateness in reading is not held against a client.
SO_TIMESTAMPNS = 35


def chunk(data: str) -> bytes:
    event = f"data: {data}\n\n".encode()
    return b"%x\r\n%s\r\n" % (len(event), event)


def completion(**members: object) -> bytes:
    common = {"id": "chatcmpl-" + "0" * 32, "object": "chat.completion.chunk", "created": 1700000000, "model": "m"}
    return chunk(json.dumps(common | members, separators=(",", ":")))


HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n"
NOT_FOUND = b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
TOKEN = completion(choices=[{"index": 0, "delta": {"content": " word"}, "logprobs": None, "finish_reason": None}])
END = (
    completion(choices=[{"index": 0, "delta": {}, "finish_reason": "length"}])
    + completion(choices=[], usage={"prompt_tokens": 100, "completion_tokens": CHUNKS})
    + chunk("[DONE]")
    + b"0\r\n\r\n"
)


@dataclass
class Stream:
    peer: socket.socket
    request: bytes = b""
    index: int = 0
    arrived: float = 0
    sent: int = 0


class Server:
    def __init__(self) -> None:
        self.listener = socket.create_server(("127.0.0.1", 0), backlog=4096)
        self.listener.setsockopt(socket.SOL_SOCKET, SO_TIMESTAMPNS, 1)
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.poll = select.epoll()
        self.poll.register(self.listener, select.EPOLLIN)
        self.reading: dict[int, Stream] = {}
        self.schedule: list[tuple[float, int, Stream]] = []
        self.ttfts: dict[int, float] = {}
        self.most_at_once = 0

    def accept(self) -> None:
        peer, _ = self.listener.accept()
        self.reading[peer.fileno()] = Stream(peer)
        self.poll.register(peer, select.EPOLLIN)

    def read(self, stream: Stream) -> None:
        data, stamps, _, _ = stream.peer.recvmsg(1 << 16, 64)
        stream.request += data
        head, is_whole, body = stream.request.partition(b"\r\n\r\n")
        length = re.search(rb"(?i)content-length: *(\d+)", head)
        if data and (not is_whole or (length and len(body) < int(length[1]))):
            return
        self.poll.unregister(stream.peer)
        del self.reading[stream.peer.fileno()]
        if not head.startswith(b"POST /v1/chat/completions"):
            stream.peer.send(NOT_FOUND)
            stream.peer.close()
            return
        seconds, nanoseconds = struct.unpack("qq", stamps[0][2])
        stream.arrived = seconds + nanoseconds / 1e9
        stream.index = int(json.loads(body)["user"])
        stream.peer.sendall(HEAD)
        heapq.heappush(self.schedule, (stream.arrived + FIRST_TOKEN_S, stream.index, stream))
        self.most_at_once = max(self.most_at_once, len(self.schedule))

    def send_what_is_due(self) -> None:
        now = time.time()
        while self.schedule and self.schedule[0][0] <= now:
            due, _, stream = heapq.heappop(self.schedule)
            if stream.sent == 0:
                self.ttfts[stream.index] = time.time() - stream.arrived
            stream.sent += 1
            stream.peer.sendall(TOKEN if stream.sent < CHUNKS else TOKEN + END)
            if stream.sent < CHUNKS:
                heapq.heappush(self.schedule, (due + GAP_S, stream.index, stream))
            else:
                stream.peer.close()

    def run(self, requests: int) -> None:
        while len(self.ttfts) < requests or self.schedule:
            wait = max(self.schedule[0][0] - time.time(), 0) if self.schedule else 1
            for descriptor, _ in self.poll.poll(wait):
                if descriptor == self.listener.fileno():
                    self.accept()
                else:
                    self.read(self.reading[descriptor])
            self.send_what_is_due()


def serve(pipe: Connection, requests: int, core: int) -> None:
    """Sends its port, and after that many requests each one's true TTFT and the most that were open at once."""
    os.sched_setaffinity(0, [core])
    server = Server()
    pipe.send(server.listener.getsockname()[1])
    server.run(requests)
    pipe.send((server.ttfts, server.most_at_once))
