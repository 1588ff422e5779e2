all:
	@tar -xf autograde.tar
	@sh pgon-autograder/run.sh
