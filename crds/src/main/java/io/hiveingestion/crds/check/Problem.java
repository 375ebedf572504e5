package io.hiveingestion.crds.check;

import java.io.Serializable;

/** One thing that is wrong with a resource: where, and a message with the cause and the cure. */
public record Problem(String path, String message) implements Serializable {
  @Override
  public String toString() {
    return path + ": " + message;
  }
}
