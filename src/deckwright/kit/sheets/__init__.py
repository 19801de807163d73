"""Turns a spreadsheet's file into rows of cells. `card_rows` turns those into cards."""
