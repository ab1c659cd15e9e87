"""How formulas look on the page. Nothing here decides whether they are true."""
