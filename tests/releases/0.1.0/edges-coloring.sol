s col 3
l "Okafor, Ada" =SUM(A1) 3
l "Okafor, Ada" Müller 1
l =SUM(A1) Müller 2
l Müller "Eva ""Red"" Lind" 3
