"""A notebook for each topic. `python -m search_kit.notebooks [FOLDER]` copies them out."""
