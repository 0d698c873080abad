module github.com/linkrank/linkrank/bindings/go

go 1.22
