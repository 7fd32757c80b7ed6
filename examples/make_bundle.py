"""Writes a signed Priors bundle to standard output, with stock libraries alone."""

import hashlib
import json
import uuid
from datetime import datetime, timedelta, timezone
from typing import Any

import base58
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

Json = dict[str, Any]

# A real agent keeps its key, so that the investor has to trust it only once.
KEY = Ed25519PrivateKey.generate()
NOW = datetime.now(timezone.utc).replace(microsecond=0)


def multibase(data: bytes) -> str:
    return "z" + base58.b58encode(data).decode()


PUBLIC = multibase(b"\xed\x01" + KEY.public_key().public_bytes_raw())


def digest(value: Json) -> bytes:
    return hashlib.sha256(rfc8785.dumps(value)).digest()


def signed(document: Json) -> Json:
    """Adds a W3C Data Integrity proof of the suite eddsa-jcs-2022."""
    proof = {
        "type": "DataIntegrityProof",
        "cryptosuite": "eddsa-jcs-2022",
        "created": NOW.isoformat(),
        "verificationMethod": f"did:key:{PUBLIC}#{PUBLIC}",
        "proofPurpose": "assertionMethod",
    }
    signature = KEY.sign(digest(proof) + digest(document))
    return {**document, "proof": {**proof, "proofValue": multibase(signature)}}


def record(kind: str, body: Json, part_of: Json | None = None) -> Json:
    links = [{"rel": "part_of", "to": digest(part_of).hex()}] if part_of else []
    return {
        "type": kind,
        "author": f"did:key:{PUBLIC}",
        "recorded_at": NOW.isoformat(),
        "salt": str(uuid.uuid4()),
        "body": body,
        "links": links,
    }


thesis = record(
    "thesis",
    {
        "title": "Power demand outruns the grid",
        "narrative": "Load grows faster than utilities can connect it.",
        "symbols": [{"symbol": "ETN"}],
    },
)
bear_case = record(
    "hypothesis",
    {
        "side": "bear",
        "claim": "New plants end the shortage",
        "invalidated_by": "No large plant opens early",
        "due_on": (NOW + timedelta(days=180)).date().isoformat(),
        "probability": "0.3",  # Decimals are strings.
    },
    part_of=thesis,
)
records = [thesis, bear_case]
seal = signed({"records": [digest(one).hex() for one in records]})
bundle = {"format": "priors-bundle/1", "records": records, "seals": [seal]}
print(json.dumps(signed(bundle), indent=2))
