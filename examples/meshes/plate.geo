// A plate with a round copper insert, held cold on the left and hot on the right.
DefineConstant[ h = 0.04 ];
Point(1) = {0, 0, 0, h}; Point(2) = {2, 0, 0, h}; Point(3) = {2, 1, 0, h}; Point(4) = {0, 1, 0, h};
Line(1) = {1, 2}; Line(2) = {2, 3}; Line(3) = {3, 4}; Line(4) = {4, 1};
Point(5) = {1, 0.5, 0, h}; Point(6) = {0.65, 0.5, 0, h}; Point(7) = {1.35, 0.5, 0, h};
Circle(5) = {6, 5, 7}; Circle(6) = {7, 5, 6};
Curve Loop(1) = {1:4}; Curve Loop(2) = {5, 6};
Plane Surface(1) = {1, 2}; Plane Surface(2) = {2};

Physical Surface("steel") = {1};
Physical Surface("copper") = {2};
Physical Curve("cold") = {4};
Physical Curve("hot") = {2};
