"""TLS between two ends of a socket pair. The argument is a file with a key, and its certificate for example.test."""

import asyncio
import socket
import ssl
import sys
import threading

server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
server.load_cert_chain(sys.argv[1])
server.set_alpn_protocols(["h2", "echo"])


def echo(sock):
    try:
        with server.wrap_socket(sock, server_side=True) as secure:
            while data := secure.recv(100000):
                secure.sendall(data.upper())
            secure.unwrap()
    except OSError:
        pass


def dial():
    near, far = socket.socketpair()
    threading.Thread(target=echo, args=[far]).start()
    return near


def attempt(context, name):
    try:
        with context.wrap_socket(dial(), server_hostname=name) as secure:
            secure.sendall(b"hello")
            print(secure.recv(2), secure.pending(), secure.recv(9), secure.version(), secure.selected_alpn_protocol())
            print(secure.getpeercert().get("subjectAltName"))
            secure.unwrap()
    except ssl.SSLError as error:
        print(type(error).__name__, error.reason, isinstance(error, ValueError))


trusting = ssl.create_default_context(cafile=sys.argv[1])
trusting.set_alpn_protocols(["echo"])
trusting.hostname_checks_common_name = False  # as urllib3 does
print(trusting.hostname_checks_common_name, ssl.HAS_NEVER_CHECK_COMMON_NAME)
attempt(trusting, "example.test")
attempt(trusting, "other.test")
attempt(ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), "example.test")
nameless = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
nameless.check_hostname = False
attempt(nameless, "other.test")
nameless.verify_mode = ssl.CERT_NONE
nameless.maximum_version = ssl.TLSVersion.TLSv1_2
attempt(nameless, "other.test")


async def main():
    reader, writer = await asyncio.open_connection(sock=dial(), ssl=trusting, server_hostname="example.test")
    writer.write(b"a" * 300000)
    print(await reader.readexactly(300000) == b"A" * 300000)
    writer.close()
    await writer.wait_closed()


asyncio.run(main())
