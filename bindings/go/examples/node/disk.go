package main

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// The parts of the state must agree, so they follow each other in one file.
const stateFile = "state"

// Save stores the node between Commit and StartRanking. A crash leaves the old file or the new.
func (n *Node) Save(ctx context.Context, folder string) error {
	path := filepath.Join(folder, stateFile)
	file, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	if err := errors.Join(
		n.ids.Save(ctx, file),
		n.graph.Save(ctx, file),
		n.committed.ranking.Save(ctx, file),
		n.committed.tree.Save(ctx, file),
		gob.NewEncoder(file).Encode(n.Ledger),
		file.Sync(),
		file.Close(),
	); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// Restore takes a new node to what Save stored, if anything. The chain then replays later blocks.
func (n *Node) Restore(ctx context.Context, folder string) error {
	file, err := os.Open(filepath.Join(folder, stateFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	from := bufio.NewReader(file)
	n.state.close()
	if n.ids, err = n.lr.LoadIDMap(ctx, from); err != nil {
		return err
	}
	if n.graph, err = n.lr.LoadGraph(ctx, from); err != nil {
		return err
	}
	if n.committed.ranking, err = n.lr.LoadRanking(ctx, from); err != nil {
		return err
	}
	if n.committed.tree, err = n.lr.LoadTree(ctx, from); err != nil {
		return err
	}
	return gob.NewDecoder(from).Decode(&n.Ledger)
}
