package linkrank

// #include <linkrank.h>
import "C"

import "fmt"

// Version returns the loaded library's version.
func Version() (major, minor, patch int) {
	number := int(C.linkrank_version())
	return number / 1_000_000, number / 1000 % 1000, number % 1000
}

func checkVersion() error {
	major, minor, _ := Version()
	if major != C.LINKRANK_VERSION_MAJOR || minor < C.LINKRANK_VERSION_MINOR {
		return fmt.Errorf("linkrank: the library is version %d.%d, but this program was built for %d.%d",
			major, minor, C.LINKRANK_VERSION_MAJOR, C.LINKRANK_VERSION_MINOR)
	}
	return nil
}
