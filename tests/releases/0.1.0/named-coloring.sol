s col 3
l "Okafor, Ada" 2
l =SUM(A1) 3
l Müller 1
l "Eva ""Red"" Lind" 2
