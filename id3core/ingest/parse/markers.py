"""The texts that stand for no value."""

ALWAYS_MISSING = ("", "?")
# These are missing where all other values are numbers or dates, and ordinary values elsewhere.
NOT_AVAILABLE = (
    *("na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "\\n"),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
)
# The further ones could be classes beside 1 and 2, so they are missing among measurements only.
NOT_A_NUMBER = (*NOT_AVAILABLE, "none", "-", "--", "–", "—", ".")
