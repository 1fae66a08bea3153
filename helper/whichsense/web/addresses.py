"""Keeping downloads away from this computer and its network."""

import ipaddress
import socket
from typing import Any

from requests.adapters import HTTPAdapter
from urllib3 import HTTPConnectionPool, HTTPSConnectionPool
from urllib3.connection import HTTPConnection, HTTPSConnection

from whichsense.errors import WhichsenseError

# These carry an IPv4 address in their last 32 bits: mapped, compatible and NAT64.
_WRAPPERS = [ipaddress.IPv6Network(network) for network in ("::ffff:0:0/96", "::/96", "64:ff9b::/96")]


class RefusedError(WhichsenseError):
    """An address that we will not fetch, now or later."""


def is_public(ip: str) -> bool:
    address = ipaddress.ip_address(ip)
    if isinstance(address, ipaddress.IPv6Address):
        if any(address in network for network in _WRAPPERS):
            return is_public(str(ipaddress.IPv4Address(address.packed[-4:])))
        if address.is_site_local or address.is_reserved or address.sixtofour or address.teredo:
            return False
    return address.is_global and not address.is_multicast


def public_addresses(host: str, port: int | None) -> list[str]:
    found = [str(each[4][0]) for each in socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)]
    if not all(map(is_public, found)):
        raise RefusedError("private_address", f"{host} is a private address, so it was not fetched.")
    return found


class _Public(HTTPConnection):
    def _new_conn(self) -> socket.socket:
        # Connecting to the very address that was checked leaves a name no time to change its answer.
        *others, last = public_addresses(self.host, self.port)
        timeout = self.timeout if isinstance(self.timeout, int | float) else None
        for address in others:
            try:
                return socket.create_connection((address, self.port), timeout)
            except OSError:
                continue
        return socket.create_connection((last, self.port), timeout)


class _PublicSecure(_Public, HTTPSConnection):
    pass


class _Pool(HTTPConnectionPool):
    ConnectionCls = _Public


class _SecurePool(HTTPSConnectionPool):
    ConnectionCls = _PublicSecure


class PublicAdapter(HTTPAdapter):
    def init_poolmanager(self, *args: Any, **settings: Any) -> None:
        super().init_poolmanager(*args, **settings)
        self.poolmanager.pool_classes_by_scheme = {"http": _Pool, "https": _SecurePool}
