//! A racer on a real socket, without a browser.
