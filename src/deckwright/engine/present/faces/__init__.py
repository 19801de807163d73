"""What the cards of a designer's list show, and the one drawing of them for screens and paper."""
