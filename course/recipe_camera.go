package course

// A CameraRecipe sets the flythrough.
type CameraRecipe struct{}
