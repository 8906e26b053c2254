"""One module for each expansion, with an `EXPANSION`. `../catalogue.py` finds them."""
