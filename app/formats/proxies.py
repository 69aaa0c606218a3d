"""Reads the list of trusted proxies. uvicorn would take a malformed entry for a name, and never match it."""

import ipaddress
from dataclasses import dataclass

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


@dataclass(frozen=True)
class Proxies:
    networks: tuple[Network, ...]
    unread: tuple[str, ...]
    """The entries that are no address or network."""
    has_star: bool

    @classmethod
    def read(cls, setting: str) -> "Proxies":
        networks, unread = [], []
        entries = setting.replace(",", " ").split()
        # uvicorn takes a star for everyone only when it stands alone.
        has_star = entries == ["*"]
        for entry in () if has_star else entries:
            try:
                spelt = ("127.0.0.1", "::1") if entry.lower() == "localhost" else (entry.strip("[]"),)
                networks += [ipaddress.ip_network(each, strict=False) for each in spelt]
            except ValueError:
                unread.append(entry)
        return cls(tuple(networks), tuple(unread), has_star)

    @property
    def trusts_everyone(self) -> bool:
        return self.has_star or any(network.prefixlen == 0 for network in self.networks)

    def lists(self, host: str) -> bool:
        try:
            return any(ipaddress.ip_address(host) in network for network in self.networks)
        except ValueError:
            return False

    def for_uvicorn(self) -> list[str]:
        """A socket that listens on both families sees an IPv4 proxy at its IPv4-mapped address."""
        mapped = [f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in self.networks if each.version == 4]
        return ["*"] if self.has_star else [*map(str, self.networks), *mapped]
