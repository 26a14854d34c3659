=== news ===
Slime: News! The miller's goat got into the belfry, and rang the bell until the whole valley stood in the square in its nightshirts. Nobody could reach it, so they sent up the miller, and then nobody could reach the miller. By morning there were nine of them up there, and the goat had let itself down by the rope. It is the mayor now, and on the whole things have gone better since.
->->
