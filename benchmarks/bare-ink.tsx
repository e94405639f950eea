// The yardstick for key-to-frame time: plain rows that fill the window, and a pointer that j and k move.
import { Box, render, Text, useInput } from 'ink';
import { useState } from 'react';

const { columns, rows } = process.stdout;
const LINES = Array.from({ length: rows }, (_, row) =>
  `row ${row} ${'some plain words '.repeat(20)}`.slice(0, columns - 4),
);

function Rows() {
  const [at, setAt] = useState(0);
  useInput((input) => (input === 'q' ? process.exit() : setAt((row) => row + (input === 'j' ? 1 : -1))));
  return (
    <Box flexDirection="column">
      {LINES.map((line, row) => (
        <Text key={line}>{`${row === at % rows ? '>' : ' '} ${line}`}</Text>
      ))}
    </Box>
  );
}

render(<Rows />, { alternateScreen: true, maxFps: 1000, incrementalRendering: true });
