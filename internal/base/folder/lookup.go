package folder

// NameOf returns the name under which Replace wrote a file with this content to dir, even if the file
// has been edited since. It returns "" if the manifest has no such file, or can't be read.
func NameOf(dir string, content []byte) string {
	f, err := open(dir)
	if err != nil {
		return ""
	}
	defer f.close()
	if f.readManifest() != nil {
		return ""
	}
	sum := checksum(content)
	for _, name := range f.was.names() {
		if f.was[entry{name, sum}] {
			return name
		}
	}
	return ""
}
