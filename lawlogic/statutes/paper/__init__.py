"""Bach, Nguyen, Tran and Shimazu (2011) as published. The default analysis uses none of it."""
