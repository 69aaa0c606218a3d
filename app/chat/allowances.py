"""How much one person may say in one room or season."""

from app.runtime.allowances import KB, Allowance

TALK_BYTES = 5000 * KB
HOSTS_TALK_BYTES = 4 * TALK_BYTES
_REFUSAL = "You have written as much as one person can here, so that was not sent."
TALK = Allowance("talk", TALK_BYTES, _REFUSAL)
HOSTS_TALK = Allowance("talk", HOSTS_TALK_BYTES, _REFUSAL)
