"""Whether one bot wins more than another, with as little as can be left to luck."""
