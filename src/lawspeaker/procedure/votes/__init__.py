"""Ways of casting and counting votes. Each amends whichever rule of voting the game has."""
