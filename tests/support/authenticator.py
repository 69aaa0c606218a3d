"""A passkey in software, for tests that have no browser. It signs as section 6 of the WebAuthn standard says."""

import hashlib
import json
import secrets

import cbor2
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from webauthn.helpers import base64url_to_bytes, bytes_to_base64url

from tests.support.clients import ok
from tests.support.pages import location

_PRESENT, _HAS_KEY = 0x01, 0x40


class Authenticator:
    def __init__(self, id=None, key=None):
        """A new passkey, or the one with that id in base64url and that number for its private key."""
        self.key = ec.derive_private_key(key, ec.SECP256R1()) if key else ec.generate_private_key(ec.SECP256R1())
        self._raw_id = base64url_to_bytes(id) if id else secrets.token_bytes(16)
        self.id = bytes_to_base64url(self._raw_id)

    async def add(self, person):
        location(await person.post("/me/passkeys", credential=await self.create(person)))
        return self

    async def sign_in(self, browser):
        return await browser.post("/sign-in/passkey", credential=await self.get(browser))

    async def create(self, browser):
        options, point = ok(await browser.get("/me/passkeys/options")), self.key.public_key().public_numbers()
        key = cbor2.dumps({1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)})
        data = _data(options["rp"]["id"], _PRESENT | _HAS_KEY) + bytes(16) + (16).to_bytes(2) + self._raw_id + key
        attestation = cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data})
        client = _client_data("webauthn.create", options, browser.server.url)
        return self._answer(clientDataJSON=client, attestationObject=attestation)

    async def get(self, browser, origin=None):
        options = ok(await browser.get("/sign-in/passkey/options"))
        data = _data(options["rpId"], _PRESENT)
        client = _client_data("webauthn.get", options, origin or browser.server.url)
        signature = self.key.sign(data + hashlib.sha256(client).digest(), ec.ECDSA(hashes.SHA256()))
        return self._answer(clientDataJSON=client, authenticatorData=data, signature=signature)

    def _answer(self, **response):
        encoded = {name: bytes_to_base64url(value) for name, value in response.items()}
        return json.dumps({"id": self.id, "rawId": self.id, "type": "public-key", "response": encoded})


def _data(host, flags):
    """Its counter stays at 0, like that of a passkey that is synced between devices."""
    return hashlib.sha256(host.encode()).digest() + bytes([flags]) + bytes(4)


def _client_data(type, options, origin):
    return json.dumps({"type": type, "challenge": options["challenge"], "origin": origin}).encode()
