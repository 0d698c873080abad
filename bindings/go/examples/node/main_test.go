package main

// The roots are the same on every machine and device, however the goroutines run.
func Example() {
	main()
	// Output:
	// block 6 commits 99 ranks as b09a752c5aa60fbdf3b8e241f7abee8e50df502414c6940dc803539b716e47fb
	//   QmContent001 has rank 97403879451622; the proof holds: true
	// block 9 commits 145 ranks as 0639672d3249a8e26c54ead657ed7db1d263388223cfd5f4971c026e57ce0da3
	//   QmContent002 has rank 122014845814044; the proof holds: true
}
