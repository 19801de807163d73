"""Where a server can be reached, and which names and origins it answers to."""

import ipaddress
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil

from ...kit.errors import SetupError, quoted


@dataclass(frozen=True)
class Site:
    host: str
    port: int
    public_url: str | None = None

    @property
    def own_url(self) -> str:
        """For a browser on this machine."""
        return self._url("127.0.0.1" if _is_every_address(self.host) else self.host)

    @property
    def shared_url(self) -> str | None:
        """For other devices, if they can reach the server at all."""
        return next(iter(self.shared_urls), None)

    @property
    def shared_urls(self) -> list[str]:
        """The likeliest to work comes first."""
        if self.public_url:
            return [self.public_url]
        if _is_every_address(self.host):
            found = [network_address(), ipv6_address() if is_both_families(self.host) else None]
            return [self._url(each) for each in found if each] or [self._url(socket.gethostname())]
        address = _as_address(self.host)
        is_loopback = address.is_loopback if address else self.host == "localhost"
        return [] if is_loopback else [self.own_url]

    def answers_to(self, host_header: str) -> bool:
        """A stranger's domain that points here would make its pages count as our own."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        machine = socket.gethostname().lower()
        own = {"localhost", self.host.lower(), machine, f"{machine.partition('.')[0]}.local"}
        if self.public_url:
            own.add(urlsplit(self.public_url).hostname or "")
        return name in own or _as_address(name) is not None

    def trusts(self, origin: str, host_header: str) -> bool:
        return origin in (f"http://{host_header}", f"https://{host_header}", self.public_url)

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def is_both_families(host: str) -> bool:
    """`::`, however it is written, stands for every address of IPv6 and of IPv4."""
    return ":" in host and _is_every_address(host)


def _is_every_address(host: str) -> bool:
    address = _as_address(host)
    return address is not None and address.is_unspecified


def checked_public_url(typed: str) -> str:
    url = typed.strip().rstrip("/").lower()
    scheme, _, place = url.partition("://")
    if scheme not in ("http", "https") or not place or any(mark in place for mark in "/?#@[ "):
        raise SetupError(
            f"--public-url takes an address with no path, such as https://cards.example.org, "
            f"not {quoted(typed)}"
        )
    return url.removesuffix(":443" if scheme == "https" else ":80")


def network_address() -> str | None:
    """This machine's likeliest address on a home network."""
    found = [
        entry.address
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]
    # Containers and private tunnels tend to take 172.x and 100.x.
    found.sort(key=lambda text: (not text.startswith("192.168."), not text.startswith("10.")))
    return str(found[0]) if found else None


def ipv6_address() -> str | None:
    """One that fits in a link, which rules out those that need a network card named."""
    found = (
        ipaddress.IPv6Address(entry.address)
        for entries in psutil.net_if_addrs().values()
        for entry in entries
        if entry.family == socket.AF_INET6
    )
    return next((str(each) for each in found if not (each.is_loopback or each.is_link_local)), None)


def _as_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
