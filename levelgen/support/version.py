"""The release number. The wheel and every manifest take it from here."""

VERSION = "0.2.0"
