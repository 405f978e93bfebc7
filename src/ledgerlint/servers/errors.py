"""What a client is told about an error. A server goes on after one, so it cannot leave that to `cli`."""

import traceback

from ledgerlint.output.messages import error_message, wants_traceback
from ledgerlint.secrets.masking import current_mask
from ledgerlint.secrets.redaction import redact


def explained(error: Exception) -> str:
    """A message that is fit to send. Ask for it while the mask of the failed call is still in force."""
    if wants_traceback(error):
        traceback.print_exception(error)
    return redact(current_mask().hide(error_message(error)))  # It may quote an argument, which no scan has seen.
