/* Only the cube pass includes this, and the dependencies must still name it. */
