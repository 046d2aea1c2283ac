from tools.reference.pages import DOCS, PAGES

for name, write in PAGES.items():
    (DOCS / name).write_text(write(), encoding="utf-8", newline="\n")
